// A figure's picture and its handles, fitted to the screen.
// Drawings are made in screen pixels, so that text keeps its size on a phone.
"use strict";

(() => {
  const { add, join } = Figure;
  // No figure has to draw itself smaller than this. In less space, its drawing is scaled down.
  const LEAST = { width: 316, height: 300 };
  const DISSOLVE_MS = 300;

  Figure.Stage = class {
    #knobs = [];
    #handles = [];
    #zoom = 1;
    #onDrag;

    /** `onDrag` is given what a dragged handle returns. */
    constructor(root, onDrag) {
      this.element = add(root, "div", { className: "stage", innerHTML: '<svg role="img"></svg>' });
      this.svg = this.element.firstChild;
      this.#onDrag = onDrag;
    }

    /** Show what `draw(width, room)` returns, within a space of so many pixels. */
    show(draw, space) {
      const width = Math.max(space.width, LEAST.width);
      const drawing = draw(width, Math.max(space.height, LEAST.height));
      const height = Math.ceil(drawing.height);
      this.#zoom = Math.min(1, space.width / width, space.height / height);
      this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
      this.svg.setAttribute("height", this.#zoom * height);
      this.svg.style.setProperty("--zoom", this.#zoom);
      this.svg.innerHTML = join(drawing.marks);
      this.#placeKnobs(drawing.handles ?? [], (space.width - this.#zoom * width) / 2);
    }

    /** A copy of the picture as it stands, for `dissolve`. */
    snapshot() {
      return this.svg.cloneNode(true);
    }

    /** Lay an earlier picture over the present one, and let it fade away. */
    dissolve(snapshot) {
      const veil = add(this.element, "div", { className: "fading" });
      veil.setAttribute("aria-hidden", true);
      veil.append(snapshot);
      veil.animate({ opacity: [1, 0] }, DISSOLVE_MS).onfinish = () => veil.remove();
    }

    #placeKnobs(handles, margin) {
      this.#handles = handles;
      while (this.#knobs.length < handles.length) this.#addKnob(this.#knobs.length);
      this.#knobs.forEach((knob, i) => {
        knob.hidden = !handles[i];
        if (knob.hidden) return;
        const { x, y, look = "blue" } = handles[i];
        knob.className = `handle ${look}`;
        knob.style.left = `${margin + this.#zoom * x}px`;
        knob.style.top = `${this.#zoom * y}px`;
      });
    }

    // A knob outlives each redrawing, and so keeps its hold on the pointer. It only repeats a
    // slider, so it takes no place in the tab order.
    #addKnob(index) {
      const knob = add(this.element, "div");
      this.#knobs.push(knob);
      const pointer = (event) => {
        // A slide enlarges the whole figure.
        const enlarged = this.element.getBoundingClientRect().width / this.element.offsetWidth;
        return [event.pageX, event.pageY].map((pixels) => pixels / enlarged / this.#zoom);
      };
      let grip; // from the pointer to the knob's centre, so that grabbing it does not move it
      knob.addEventListener("pointerdown", (event) => {
        const [x, y] = pointer(event);
        grip = { x: this.#handles[index].x - x, y: this.#handles[index].y - y };
        knob.setPointerCapture(event.pointerId);
      });
      knob.addEventListener("pointermove", (event) => {
        if (!knob.hasPointerCapture(event.pointerId)) return;
        const [x, y] = pointer(event);
        this.#onDrag(this.#handles[index].drag(x + grip.x, y + grip.y));
      });
    }
  };
})();
