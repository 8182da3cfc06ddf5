// Users' text reaches the page only through these, as text nodes.
'use strict';

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} className @param {() => void} onClick @param {...(Node | string)} children */
function button(className, onClick, ...children) {
  const made = element('button', className, ...children);
  made.addEventListener('click', onClick);
  return made;
}

/** Scrolls the box alone, never the page. The box must be positioned. @param {HTMLElement} box @param {HTMLElement} child */
function reveal(box, child) {
  const top = child.offsetTop - box.scrollTop;
  if (top < 0 || top + child.offsetHeight > box.clientHeight)
    box.scrollTop = child.offsetTop - Math.max(box.clientHeight - child.offsetHeight, 0) / 3;
}

/** @param {number} count @param {string} thing */
const counted = (count, thing) => `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

/** @param {string} text @param {number} most */
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text);

module.exports = { all, button, byId, counted, element, reveal, shortened };
