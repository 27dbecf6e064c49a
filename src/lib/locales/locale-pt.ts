export default import.meta.glob(['/locales/pt/*.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
