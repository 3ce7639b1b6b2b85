from axe_playwright_python.sync_playwright import Axe

_CHECKS = {
    "light": {"rules": {"target-size": {"enabled": True}}},
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},  # Only the colours differ.
}
_RUN = "checks => axe.run({ resultTypes: ['violations'], ...checks }).then(all => all.violations)"


def violations(page):
    """What axe finds on the page as it stands, in the light theme and in the dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # Axe takes seconds over the long tables, whose rows are all alike.
    page.locator("details tbody tr:nth-child(n + 5)").evaluate_all(
        "all => all.forEach(row => row.inert = true)"
    )
    found = []
    for scheme, checks in _CHECKS.items():
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for violation in page.evaluate(_RUN, checks):
            found += [(scheme, violation["id"], node["html"][:120]) for node in violation["nodes"]]
    return found
