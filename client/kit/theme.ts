// A blocking script of its own, so that the first paint already has the right theme.
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const systemTheme = () => (system.matches ? "dark" : "light");

function chosen(): string | null {
  try {
    return localStorage.getItem("revels:theme");
  } catch {
    return null;
  }
}

function show(theme = chosen() ?? systemTheme()) {
  root.dataset.theme = theme;
  const colour = theme === "dark" ? "#181410" : "#f3ead6";
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colour);
}

show();
system.addEventListener("change", () => show());
addEventListener("storage", () => show());
addEventListener("revels:theme", () => {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  show(theme);
  try {
    // Choosing the system's own theme goes back to following the system.
    if (theme === systemTheme()) localStorage.removeItem("revels:theme");
    else localStorage.setItem("revels:theme", theme);
  } catch {
    // Without storage the choice lasts for this page.
  }
});

export {};
