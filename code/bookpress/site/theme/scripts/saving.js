// Makes download links save their files when the site is opened from disk. See site/saving.py.
(() => {
  if (location.protocol !== "file:" || !window.DecompressionStream) return;
  const site = new URL("..", document.currentScript.src).href;

  function packedCopyOf(address) {
    const script = document.createElement("script");
    script.src = `${site}_saving/${address.slice(site.length)}.js`;
    return new Promise((resolve, reject) => {
      script.onload = () => resolve(script.packed);
      script.onerror = reject;
      document.head.append(script);
    });
  }

  async function save(link) {
    const packed = atob(await packedCopyOf(link.href));
    const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    // With no type, a browser may take the file for text and add ".txt" to its name.
    const headers = { "Content-Type": "application/octet-stream" };
    const copy = document.createElement("a");
    copy.href = URL.createObjectURL(await new Response(unpacked, { headers }).blob());
    copy.download = link.download || decodeURIComponent(link.pathname.split("/").pop());
    copy.click();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    if (!link?.href.startsWith(site)) return;
    event.preventDefault();
    save(link).catch(() => location.assign(link.href));
  });
})();
