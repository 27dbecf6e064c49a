export default import.meta.glob('/locales/en/*/*.staff.json', { eager: true, import: 'default' });
