export default import.meta.glob('/locales/de/*/*.more.json', { eager: true, import: 'default' });
