export default import.meta.glob(['/locales/de/*.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
