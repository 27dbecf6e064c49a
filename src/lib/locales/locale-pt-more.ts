export default import.meta.glob('/locales/pt/*/*.more.json', { eager: true, import: 'default' });
