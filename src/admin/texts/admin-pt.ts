export default import.meta.glob('/locales/pt/*/*.admin.json', { eager: true, import: 'default' });
