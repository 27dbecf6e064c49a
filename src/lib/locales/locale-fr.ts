export default import.meta.glob(['/locales/fr/*/*.json', '!**/*.*.json'], {
  eager: true,
  import: 'default',
});
