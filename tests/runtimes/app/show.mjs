export function show(textContent) {
  document.documentElement.append(Object.assign(document.createElement('output'), { textContent }));
}
