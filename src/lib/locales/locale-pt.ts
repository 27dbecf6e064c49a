export default import.meta.glob(['/locales/pt/*.json', '!**/*.more.json', '!**/*.server.json'], {
  eager: true,
  import: 'default',
});
