export default import.meta.glob('/locales/de/*/*.staff.json', { eager: true, import: 'default' });
