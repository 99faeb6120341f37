// The types that many modules use, and so need not import. The namespaces Protocol and Marks are generated from Python.

/** One picture with its headline. Each panel is a chart, and its marks are its lines, dots, labels and so on. */
interface Frame {
  headline: string;
  note: string;
  reason: string; // This explains what was clicked in the picture.
  is_error: boolean; // There is no result, and the headline says why.
  panels: Marks.Panel[];
}

type Page = Omit<Protocol.Page, "frame" | "pinned_frame"> & { frame: Frame; pinned_frame: Frame | null };
type PageState = import("./state/page-state.js").PageState;
type Dialog = import("./teaching/dialog.js").Dialog;
type Figure = import("./figure/figure.js").Figure;
type Plotly = import("./figure/axes.js").Plotly;
type Setting = import("./controls/setting.js").Setting;
type Snapshot = import("./state/page-state.js").Snapshot;
type PanelLayout = import("./figure/layout.js").PanelLayout;
type Surface = import("./figure/layout.js").Surface;
type Point = { x: number; y: number };
type Area = { left: number; top: number; width: number; height: number };

declare namespace Marks {
  // engine/packing.py adds these fields to each axis.
  interface Axis {
    scale_id: string;
    exponent_format: string;
    end_labels: string[];
    left_margin_em: number;
    bottom_margin_em: number;
    tooltip_decimals: number;
  }
}
