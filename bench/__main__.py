import argparse
import inspect

from bench import classroom, computation, costly_tables, first_visit, heavy_load, request_costs, responsiveness

# The keys are the names on the command line and in docs/performance.md.
BENCHMARKS = {
    "feel": responsiveness.k_slider_against_baseline,
    "leads": responsiveness.lead_sliders,
    "points": responsiveness.drags_on_picture,
    "others": responsiveness.other_sliders,
    "delay": responsiveness.k_slider_with_latency,
    "sweeps": computation.sweep_costs,
    "knn": computation.knn_against_scikit_learn,
    "requests": request_costs.request_costs,
    "arriving": first_visit.first_visit,
    "classroom": classroom.cpu_per_response,
    "capacity": classroom.capacity,
    "uploads": heavy_load.upload_times,
    "fairness": heavy_load.wait_during_upload,
    "memory": heavy_load.memory_use,
    "costs": costly_tables.time_and_memory,
    "neighbours": costly_tables.wait_of_another_visitor,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m bench", description="Run the benchmarks on an otherwise idle machine.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    count = {"type": int, "metavar": "N", "default": argparse.SUPPRESS}
    parser.add_argument("--students", nargs="+", help="the sizes of class for classroom and capacity", **count)
    parser.add_argument("--baseline-students", nargs="*", help="the same for stock Streamlit, in capacity", **count)
    parser.add_argument("--changes", help=f"for each student, 5 s apart; default: {classroom.CHANGES}", **count)
    options = vars(parser.parse_args())
    names = options.pop("parts") or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    for name in names:
        parameters = inspect.signature(BENCHMARKS[name]).parameters
        BENCHMARKS[name](**{option: value for option, value in options.items() if option in parameters})
