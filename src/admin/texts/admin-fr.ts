export default import.meta.glob('/locales/fr/*/*.admin.json', { eager: true, import: 'default' });
