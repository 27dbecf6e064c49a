export default import.meta.glob('/locales/en/*/*.more.json', { eager: true, import: 'default' });
