export default import.meta.glob('/locales/pt/*/*.staff.json', { eager: true, import: 'default' });
