export default import.meta.glob(['/locales/de/*/*.json', '!**/*.*.json'], {
  eager: true,
  import: 'default',
});
