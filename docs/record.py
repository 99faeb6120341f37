"""Makes the README's pictures from the running app: `python -m docs.record`."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.server import Server
from tests.browser.visitor import Visitor, launch_chromium

HERE = Path(__file__).parent
KS = [12, 10, 8, 6, 5, 4, 3, 2, 1, 2, 3, 5, 8, 14, 20, 28, 38, 50, 64, 80, 100, 76, 54, 36, 24, 17]
PAUSES = {12, 1, 100}


def main() -> None:
    with sync_playwright() as playwright, Server() as server:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        visitor = Visitor(page, server.address).open("urns")
        page.screenshot(path=HERE / "urns.png")
        visitor.open("boundaries").wait_for_sweep("k")
        slider, frames = visitor.slider("Neighbours"), []
        visitor.drag_and_hold(slider, (KS[0] - 1) / 99)
        for k in KS:
            page.mouse.move(*visitor.slider_point(slider, (k - 1) / 99))
            frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB").resize((1024, 576), Image.LANCZOS))
    palette = frames[0].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1_200 if k in PAUSES else 120 for k in KS]
    first.save(HERE / "k-slider.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
