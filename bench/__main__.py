import argparse
import inspect

from bench import arriving, classroom, computing, costs, limits, request_costs, sliders

PARTS = {
    part.__name__: part
    for part in (
        sliders.feel,
        sliders.leads,
        sliders.points,
        sliders.others,
        sliders.delay,
        computing.sweeps,
        computing.knn,
        request_costs.requests,
        arriving.arriving,
        classroom.classroom,
        classroom.capacity,
        limits.uploads,
        limits.fairness,
        limits.memory,
        costs.costs,
        costs.neighbours,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m bench", description="Run the benchmarks on an otherwise idle machine.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    sizes = {"type": int, "metavar": "N", "default": argparse.SUPPRESS}
    parser.add_argument("--students", nargs="+", help="the sizes of class for classroom and capacity", **sizes)
    parser.add_argument("--baseline-students", nargs="*", help="the same for stock Streamlit, in capacity", **sizes)
    parser.add_argument("--changes", help=f"for each student, 5 s apart; default: {classroom.CHANGES}", **sizes)
    options = vars(parser.parse_args())
    wanted = options.pop("parts") or PARTS
    if unknown := set(wanted) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    for name in wanted:
        taken = inspect.signature(PARTS[name]).parameters
        PARTS[name](**{option: value for option, value in options.items() if option in taken})
