// Preact with htm's tagged templates. What is put into a template stays text.
import htm from "../../vendor/htm.js";
import { Fragment, createContext, h, render } from "../../vendor/preact.js";
import {
  useCallback,
  useContext,
  useEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
} from "../../vendor/hooks.js";
import { guardTaps } from "./taps.js";

/** @typedef {import("../../vendor/preact.js").ComponentChildren} Children */

export { Fragment, createContext, h, render };
export { useCallback, useContext, useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState };

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => Children} */
export const html = htm.bind(h);

guardTaps();

/**
 * Draws a component into the element with this id.
 * @param {() => Children} component
 */
export function mount(component, id = "app") {
  render(h(component, null), /** @type {HTMLElement} */ (document.getElementById(id)));
}

/**
 * A class attribute from the names that are not falsy.
 * @param {...unknown} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
