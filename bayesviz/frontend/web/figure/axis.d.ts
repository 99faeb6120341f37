// The fields that packing.py adds to each axis. Python works them out for the page and for exported figures alike.
declare namespace Marks {
  interface Axis {
    scale_id: string;
    exponent_format: string;
    end_labels: string[];
    left_margin_em: number;
    bottom_margin_em: number;
    tooltip_decimals: number;
  }
}
