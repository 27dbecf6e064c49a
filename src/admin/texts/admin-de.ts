export default import.meta.glob('/locales/de/*/*.admin.json', { eager: true, import: 'default' });
