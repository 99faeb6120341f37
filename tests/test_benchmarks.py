"""Runs small parts of the benchmarks, so that a change in the package cannot break them unnoticed."""

import asyncio

from bench import random_tables, request_costs
from bench.__main__ import BENCHMARKS
from bench.common import our_server
from bench.student import Student
from tests.browser.server import ROOT


def test_every_benchmark_can_be_imported_and_is_documented():
    docs = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    assert [name for name in BENCHMARKS if f"`{name}`" not in docs] == []


def test_requests_can_be_timed():
    request_costs.time_slowest_slider("urns")
    request_costs.time_point_drag("fit", rows=16)
    request_costs.time_kernel_densities(rows=60, classes=3)


def test_a_simulated_student_speaks_the_servers_protocol():
    async def visit(port):
        async with Student(port) as student:
            await student.open_lesson()
            await student.request_page(student.presets()[0])
            fingerprint = await student.upload("data.csv", random_tables.three_gaussians(30))
            await student.request_page({"data": "file", "file": fingerprint})
            assert await student.request_sweep()
            return student.errors + student.page["notices"]

    with our_server() as server:
        assert asyncio.run(visit(server.port)) == []
