export default import.meta.glob(['/locales/pt/*.json', '!**/*.more.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
