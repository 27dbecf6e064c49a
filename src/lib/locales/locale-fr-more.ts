export default import.meta.glob('/locales/fr/*/*.more.json', { eager: true, import: 'default' });
