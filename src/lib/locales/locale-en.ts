export default import.meta.glob(['/locales/en/*.json', '!**/*.more.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
