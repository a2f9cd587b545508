"""The still picture with the patrons in it. They take turns to be drawn anew, so a crowd costs little."""

from shufflepuck.render.cast.modelling import Detail
from shufflepuck.render.cast.patron import Patron
from shufflepuck.render.gl.camera import Camera
from shufflepuck.render.gl.gpu import Gpu, Pool, Size, drawing_within
from shufflepuck.render.gl.meshes import corners_of
from shufflepuck.render.gl.models import Models
from shufflepuck.render.gl.shader import Uniforms
from shufflepuck.render.picture.cutout import Bounds, Cutout
from shufflepuck.render.picture.face import FacePainter
from shufflepuck.render.picture.still import Plate

_ARRIVALS_AT_ONCE = 2  # more than take their turn, while any has yet to be drawn at all


class Backdrop:
    def __init__(self, gpu: Gpu, pool: Pool, size: Size, camera: Camera, samples: float) -> None:
        self.target = pool.target(size)
        self._gpu = gpu
        self._camera = camera
        self._samples = samples
        self._models = pool.own(Models(gpu))
        self._cutouts: dict[Patron, Cutout] = {}  # the one that has waited longest comes first
        self._faces: dict[Patron, FacePainter] = {}
        self._plate: Plate | None = None

    def update(self, plate: Plate, patrons: list[Patron], turns: int, uniforms: Uniforms) -> None:
        """Draw that many patrons anew, and any that is turning to the player."""
        stale = [self._dismiss(patron) for patron in list(self._cutouts) if patron not in patrons]
        arrivals = [patron for patron in patrons if patron not in self._cutouts]
        is_filling = arrivals and self._plate is not None  # a first frame has enough to do
        waiting = sorted([*arrivals, *self._cutouts], key=lambda patron: not patron.is_attending)
        for patron in waiting[: turns + _ARRIVALS_AT_ONCE if is_filling else turns]:
            stale.append(self._redraw(patron, uniforms))
        if plate is not self._plate:
            self._plate = plate
            stale = [Bounds(0, 0, *self.target.size)]
        for bounds in stale:
            self._compose(plate, bounds)

    def release(self) -> None:
        for patron in list(self._cutouts):
            self._dismiss(patron)

    def _dismiss(self, patron: Patron) -> Bounds:
        cutout = self._cutouts.pop(patron)
        cutout.release()
        self._faces.pop(patron).release()
        return cutout.bounds

    def _redraw(self, patron: Patron, uniforms: Uniforms) -> Bounds:
        """Returns where it was or is."""
        size = self.target.size
        if patron not in self._cutouts:
            self._cutouts[patron] = Cutout(self._gpu, size, self._samples)
            self._faces[patron] = FacePainter(self._gpu)
        cutout = self._cutouts.pop(patron)
        self._cutouts[patron] = cutout
        before = cutout.bounds
        solids = patron.figure().solids(Detail.ROUGH)
        bounds = Bounds.round(corners_of(solids), self._camera, size)
        if not bounds.is_empty:
            face = self._faces[patron].paint(solids, self._camera, size)
            uniforms = uniforms | {"face": face, "limelight": patron.limelight}
        cutout.render(solids, bounds, self._models, self._camera, uniforms)
        return bounds.joined(before)

    def _compose(self, plate: Plate, bounds: Bounds) -> None:
        if bounds.is_empty:
            return
        with drawing_within(self.target, bounds.box):
            self._gpu.context.copy_framebuffer(self.target, plate.target)
            self._gpu.blend()
            for patron in sorted(self._cutouts, key=lambda patron: patron.seat.from_wall):
                if self._cutouts[patron].bounds.overlaps(bounds):
                    self._cutouts[patron].show()
