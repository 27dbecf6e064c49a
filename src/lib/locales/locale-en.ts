export default import.meta.glob(['/locales/en/*.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
