// The designers' page. Its paths are relative, so dist/ can be served from any folder.
export default {
  root: "page",
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    modulePreload: false,
  },
  preview: { host: "127.0.0.1" },
};
