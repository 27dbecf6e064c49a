export default import.meta.glob(['/locales/pt/*/*.json', '!**/*.*.json'], {
  eager: true,
  import: 'default',
});
