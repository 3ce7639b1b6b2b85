// The one settings form: the panels, the advisor, practice and the odds page all use it.
/** @import {Form, SettingView} from "../engine/shapes.js" */
import { make, setText } from "./dom.js";

/**
 * Radio buttons where every value has a line to explain it, and otherwise a menu.
 * @param {SettingView} setting
 */
export function settingField(setting) {
  const explained = setting.variants.every(({ line }) => line);
  return explained ? radioField(setting) : menuField(setting);
}

/** @param {SettingView} setting */
function radioField({ field, legend, variants }) {
  const options = variants.map(({ value, label, line }) =>
    make(
      "label",
      { class: "option" },
      make("input", { type: "radio", name: field, value }),
      make("span", {}, `${label} `, make("small", {}, line)),
    ),
  );
  const reason = make("p", { class: "reason", hidden: "" });
  return make("fieldset", { "data-field": field }, make("legend", {}, legend), reason, ...options);
}

/**
 * templates/odds-picker.html writes the same markup, for readers without JavaScript.
 * @param {SettingView} setting
 */
function menuField({ field, legend, variants }) {
  const reasonId = `reason-${field}`;
  return make(
    "fieldset",
    { class: "menu", "data-field": field },
    make("legend", {}, legend),
    make(
      "select",
      { name: field, "aria-label": legend, "aria-describedby": reasonId },
      ...variants.map(menuOption),
    ),
    make("p", { class: "reason", id: reasonId, hidden: "" }),
  );
}

/** @param {SettingView["variants"][number]} variant */
const menuOption = ({ value, label, line }) => make("option", { value, "data-line": line }, label);

/**
 * Draws a whole form as menus. A menu that is already there is kept, so that it keeps the focus.
 * @param {HTMLElement} holder
 * @param {Form} form
 */
export function drawMenus(holder, { settings, values, forced }) {
  for (const setting of settings) {
    const menu = holder.querySelector(`select[name="${setting.field}"]`);
    const options = setting.variants.map(menuOption);
    if (!menu) {
      holder.append(menuField(setting));
    } else if (menu.textContent !== options.map((option) => option.textContent).join("")) {
      menu.replaceChildren(...options);
    }
  }
  showValues(holder, values, forced);
}

/**
 * @param {HTMLElement} form
 * @param {Record<string, string>} values
 * @param {Record<string, string>} forced Why a field cannot be chosen, for those that cannot.
 */
export function showValues(form, values, forced = {}) {
  for (const group of form.querySelectorAll("fieldset")) {
    const { field = "" } = group.dataset;
    if (!(field in values)) continue;
    const menu = group.querySelector("select");
    if (menu) selectValue(menu, values[field]);
    for (const radio of group.querySelectorAll("input")) {
      radio.checked = radio.value === values[field];
    }
    group.disabled = field in forced;
    const reason = /** @type {HTMLElement} */ (group.querySelector(".reason"));
    setText(reason, forced[field] ?? menu?.selectedOptions[0].dataset.line ?? "");
    reason.hidden = !reason.textContent;
  }
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string} value A link may carry one that the menu does not offer.
 */
function selectValue(menu, value) {
  const offered = [...menu.options].some((option) => option.value === value);
  if (!offered) menu.add(new Option(value));
  menu.value = value;
}

/**
 * @param {HTMLElement} form
 * @param {(field: string, value: string) => void} onChoose
 */
export function onValue(form, onChoose) {
  form.addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name) onChoose(name, value);
  });
}

/**
 * @param {string} summary
 * @param {(Node | string)[]} children
 */
export const folded = (summary, ...children) =>
  make("details", { class: "fold" }, make("summary", {}, summary), ...children);
