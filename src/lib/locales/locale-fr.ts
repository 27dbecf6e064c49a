export default import.meta.glob(['/locales/fr/*.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
