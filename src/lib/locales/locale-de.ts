export default import.meta.glob(['/locales/de/*.json', '!**/*.more.json', '!**/messages.json'], {
  eager: true,
  import: 'default',
});
