export default import.meta.glob('/locales/fr/*/*.staff.json', { eager: true, import: 'default' });
