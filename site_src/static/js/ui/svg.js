/** @import {Attributes} from "./dom.js" */
import { filled } from "./dom.js";

/**
 * Makes an element of a drawing, as `make` does for HTML.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
