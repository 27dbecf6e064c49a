export default import.meta.glob(['/locales/fr/*.json', '!**/*.more.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
