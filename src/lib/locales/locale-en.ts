export default import.meta.glob(['/locales/en/*/*.json', '!**/*.*.json'], {
  eager: true,
  import: 'default',
});
