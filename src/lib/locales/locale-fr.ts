export default import.meta.glob(['/locales/fr/*.json', '!**/*.more.json', '!**/*.server.json'], {
  eager: true,
  import: 'default',
});
