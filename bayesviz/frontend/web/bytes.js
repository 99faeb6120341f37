// Converts bytes to and from base 64, and decompresses them.

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** @param {Blob} blob @returns {Promise<string>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** @param {BlobPart} bytes @param {CompressionFormat} format */
export function decompress(bytes, format = "deflate") {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)));
}
