def test_the_list_of_suspects_and_the_map_share_the_selection(analysed):
    analysed.tab("Cells")
    grid = analysed.find("suspects")
    analysed.click_cell(grid, 0)
    assert analysed.text("sampleName") == grid.model().text(0, 1)
    analysed.press("Choose All but Odd Samples")
    chosen = {index.row() for index in grid.selectionModel().selectedRows()}
    lines = range(grid.model().rowCount())
    assert chosen and chosen == {line for line in lines if "odd" not in grid.model().text(line, 6)}
