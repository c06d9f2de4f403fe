from lazytree.position_checks import require_members as require_members
from lazytree.position_checks import require_player as require_player
from lazytree.position_checks import require_position as require_position
from lazytree.position_checks import require_score as require_score
from lazytree.position_checks import require_turn as require_turn
from lazytree.position_checks import wrong_player as wrong_player
