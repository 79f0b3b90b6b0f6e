"""What an order is for, where its name and odds do not say. By its kind, each with its rule."""

PURPOSES = {
    "go_in_position": ("Until it moves, the range die against it is one type higher.", "SG-COV-7"),
    "leave_position": ("It can then move without a test.", "SG-ACT-3"),
    "reorganise": ("Gathers its stragglers and sees to its wounded, without moving.", "SG-ACT-4"),
    "remove_suppression": ("It cannot move or fire until its last marker is gone.", "SG-SUP-2"),
    "communicate": ("It spends an action, and changes nothing unless your scenario says so.", "SG-ACT-10"),
    "transfer": ("One action here gives that unit two at once, even if it has acted this turn.", "SG-ACT-7"),
    "detach": ("They are shot at separately, and act only when the leader spends an action on them.", "SG-ACT-11"),
    "regroup": ("The two units become one, which uses both their activations.", "SG-ACT-13"),
    "abandon_gun": ("It takes no action, and the gun is lost for good.", "SG-VEH-7"),
}
