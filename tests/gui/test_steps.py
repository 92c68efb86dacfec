from tests.samples import assay, spectra


def test_steps_are_added_set_reordered_and_removed(user, tmp_path):
    spectra().to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    for title in ("SNV", "Smooth or derivative", "MSC"):
        user.add_step(title)
    user.enter("derivative", "1")
    user.tool("Move Smooth or derivative up")
    user.tool("Remove MSC")
    user.run()
    assert list(map(str, user.document.run.recipe.steps)) == ["savgol:derivative=1", "snv"]
    assert user.document.run.name.endswith("1st derivative, SNV")


def test_zeros_under_a_log_are_offered_an_offset(user, tmp_path):
    table = assay()
    table.loc[3, "K"] = 0
    table.loc[4, "K"] = 0.4
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.add_step("Log")
    user.press("Add an offset")
    user.run()
    assert str(user.document.run.recipe.steps[0]) == "log:offset=0.2"
