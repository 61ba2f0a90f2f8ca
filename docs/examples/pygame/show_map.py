"""Show a baked export with its keys and doors, with none of Doppelforge's code.

    pip install pygame pytmx
    editor convert maps/campaign/2-undercroft.ron game/undercroft.tmx --bake
    python show_map.py game/undercroft.tmx [PICTURE.png]
"""

import sys

import pygame
import pytmx

WINDOW = (1280, 800)
WHITE, DOOR, LINK = "white", "sienna", "cyan"
COLORS = {"key": "gold", "lock": "gold", "gate": LINK, "lever": LINK, "switch": LINK, "enemy": "tomato"}


def box(thing: pytmx.TiledObject) -> pygame.Rect:
    return pygame.Rect(thing.x, thing.y, thing.width, thing.height)


def color_of(thing: pytmx.TiledObject) -> str:
    """A key or a lock that is named for a colour has it."""
    name = (thing.name or "").lower()
    return name if name in pygame.color.THECOLORS else COLORS.get(thing.type, WHITE)


def draw_object(picture: pygame.Surface, level: pytmx.TiledMap, thing: pytmx.TiledObject) -> None:
    area, color = box(thing), color_of(thing)
    if thing.type == "key":
        pygame.draw.circle(picture, color, area.move(-area.w // 4, 0).center, area.w // 3, 3)
        pygame.draw.lines(picture, color, False, [area.center, area.midright, area.bottomright], 3)
    elif thing.type in ("lock", "gate"):
        pygame.draw.rect(picture, color, area)
    else:
        pygame.draw.circle(picture, color, area.center, area.w // 4)
    # A list is one property for each item, and a link holds the id of another object.
    for name, value in thing.properties.items():
        if name.startswith("targets"):
            pygame.draw.line(picture, LINK, area.center, box(level.get_object_by_id(int(value))).center)


def draw(level: pytmx.TiledMap) -> pygame.Surface:
    picture = pygame.Surface((level.width * level.tilewidth, level.height * level.tileheight))
    font = pygame.font.Font(None, level.tileheight * 3 // 2)
    for layer in level.visible_layers:
        # The layer "tiles" is for collisions. The others are the art.
        if isinstance(layer, pytmx.TiledTileLayer) and layer.name != "tiles":
            for x, y, image in layer.tiles():
                picture.blit(image, (x * level.tilewidth, y * level.tileheight))
    for layer in level.objectgroups:
        for thing in layer:
            if layer.name == "rooms" and thing.name:
                picture.blit(font.render(thing.name, True, WHITE), box(thing).move(4, 4))
            elif layer.name == "doors":
                pygame.draw.rect(picture, DOOR, box(thing).inflate(6, 6), 3)
            elif layer.name == "objects":
                draw_object(picture, level, thing)
    return picture


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode(WINDOW)
    picture = draw(pytmx.load_pygame(sys.argv[1]))
    if len(sys.argv) > 2:
        pygame.image.save(picture, sys.argv[2])
        return
    place = picture.get_rect().fit(screen.get_rect())
    screen.blit(pygame.transform.smoothscale(picture, place.size), place)
    pygame.display.flip()
    while pygame.event.wait().type not in (pygame.QUIT, pygame.KEYDOWN):
        pygame.display.flip()


if __name__ == "__main__":
    main()
