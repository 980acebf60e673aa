use textwrap::core::display_width;

/// Lines with the cells in columns. Cells may hold styles and wide characters.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns).map(width).collect();
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += &cell.replace('\n', " ");
            line += &" ".repeat(width + 2 - display_width(cell));
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
