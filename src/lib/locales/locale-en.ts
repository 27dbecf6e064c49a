export default import.meta.glob(['/locales/en/*.json', '!**/*.more.json', '!**/*.server.json'], {
  eager: true,
  import: 'default',
});
