from lazytree.drawing.drawable import Drawable as Drawable
