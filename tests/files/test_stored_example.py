from tracker.files.examples import play_example, play_script_of
from tracker.resources import resource

REBUILD = "python3 run.py play resources/examples/bridge.txt --out resources/examples/bridge.encounter"


def test_the_stored_example_is_what_its_script_gives():
    assert [path.stem for path in resource("examples").glob("*.encounter")] == ["bridge"]
    assert play_example("example:bridge") == play_script_of("bridge"), f"Delete the stored one, then: {REBUILD}"
