from tests.gui.user import CONTROL
from tests.robustlens.analysis.test_groups import woods


def test_one_choice_fits_each_group_and_the_scores_follow_the_selection(user, tmp_path):
    woods().to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.run()
    user.choose("by", "A model for each kind")
    run = user.document.run
    assert "Scores: ash" in user.text("scores")
    user.click_at("outlierMap", *run.relative_distances[0])
    assert "Scores: oak" in user.text("scores") and "fits ash best" in user.text("sampleDetails")
    user.tab("Components")
    user.choose("group", "elm")
    assert "Loadings: elm" in user.text("components")
    user.key("a", CONTROL)
    for title in ("Cells", "Data"):
        user.tab(title)
    user.menu("export report")
    user.press("Continue…")
    user.name_file(tmp_path / "r.html")
    assert "Scores: elm" in (tmp_path / "r.html").read_text(encoding="utf-8")
