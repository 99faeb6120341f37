// The sizes that the picture on a page shares with an exported Plotly figure. Python reads this file too, in
// exports/figure/dimensions.py, so each constant must be a plain number on a line of its own.
// An em is the figure's base font size. For cells, counts and words, it is the size of their own font.

// Fonts
export const MIN_FONT_PX = 9;
export const TITLE_FONT_EM = 1.1;
export const AXIS_TITLE_FONT_EM = 0.95;
export const LABEL_FONT_EM = 0.9; // Tick labels and legends use this size.

// The space around a panel's plot area. The room for an axis's labels comes from Python, with the axis.
export const TITLE_HEIGHT_EM = 1.7;
export const MAX_HEADING_INDENT_EM = 3; // of the title and the legend
export const MIN_RIGHT_MARGIN_EM = 1.1;
export const MAX_RIGHT_MARGIN_EM = 3;
export const HIDDEN_AXIS_MARGIN_PX = 2;
export const MIN_PLOT_SIZE_PX = 10;
export const DATE_TICK_GAP_EM = 0.6;

// The panels that remain when a slide hides others. They keep their arrangement if they fill enough of a rectangle.
export const MIN_FILLED_FRACTION = 0.9;
export const COLUMN_FILLED_FRACTION = 0.96; // Otherwise each gets a column, and fills this much of its width.

// Lines
export const DASH_EM = 0.5;
export const DASH_GAP_EM = 0.3;
export const BOX_OUTLINE_EM = 0.14;

// Numbers in the cells of a heatmap
export const MIN_CELL_FONT_PX = 8;
export const FRACTION_HEIGHT_EM = 2.4;
export const FRACTION_LINE_HEIGHT_EM = 1.1;
export const FRACTION_BAR_EM = 1.2; // the width of the bar in a stacked fraction

// Counts of coinciding points. If each has less area than the minimum, the counts would bury the points.
export const COUNT_FONT_EM = 0.7;
export const MIN_COUNT_AREA_SQUARE_EM = 14;
export const COUNT_OFFSET_EM = 0.2;
export const COUNT_HEIGHT_EM = 0.8;
export const COUNT_CLEARANCE_PX = 3;

// Words that flow through a panel, each on a tinted box with a caption below
export const MAX_WORD_FONT_EM = 1.9;
export const WORD_SHRINK_FACTOR = 0.88; // The font shrinks in steps of this factor until the words fit.
export const WORD_PADDING_EM = 0.6;
export const WORD_GAP_EM = 0.2;
export const WORD_BOX_HEIGHT_EM = 1.5;
export const WORD_ROW_HEIGHT_EM = 2.3;
export const WORD_CAPTION_FONT_EM = 0.6;
export const WORD_CAPTION_OFFSET_EM = 1.95;

// To hold a result that was pinned for comparison, an axis may grow to this many times its length.
export const MAX_AXIS_EXTENSION = 10;
