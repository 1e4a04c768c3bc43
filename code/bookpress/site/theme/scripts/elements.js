// Making and finding elements, for all the theme's scripts.
// biome-ignore lint/correctness/noUnusedVariables: other scripts use it
const elements = {
  byId: (id) => document.getElementById(id),

  make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },

  /** The element that an address's `#fragment` names, if there is one. */
  targetOf(hash) {
    try {
      return hash.length > 1 ? document.getElementById(decodeURIComponent(hash.slice(1))) : null;
    } catch {
      return null; // the address is mangled
    }
  },
};
