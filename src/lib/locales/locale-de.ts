export default import.meta.glob(['/locales/de/*.json', '!**/*.more.json', '!**/*.server.json'], {
  eager: true,
  import: 'default',
});
