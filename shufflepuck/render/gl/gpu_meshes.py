"""Meshes on the GPU."""

from collections.abc import Iterable

import moderngl

from shufflepuck.render.gl.gpu import Gpu, Pool
from shufflepuck.render.gl.meshes import VERTEX_INPUTS, Mesh, Solid
from shufflepuck.render.gl.shader import Shader


class GpuMesh:
    """One mesh, ready to be drawn by any shader."""

    def __init__(self, gpu: Gpu, mesh: Mesh) -> None:
        self._pool = Pool(gpu)
        self._vertices = self._pool.own(gpu.context.buffer(mesh.vertices.astype("f4").tobytes()))
        self._triangles = self._pool.own(gpu.context.buffer(mesh.triangles.astype("i4").tobytes()))
        self._arrays: dict[Shader, moderngl.VertexArray] = {}

    def draw(self, shader: Shader) -> None:
        if shader not in self._arrays:
            context = self._pool.context
            content = [(self._vertices, *VERTEX_INPUTS)]
            # The driver drops the inputs that a shader does not use.
            array = context.vertex_array(shader.program, content, self._triangles, skip_errors=True)
            self._arrays[shader] = self._pool.own(array)
        self._arrays[shader].render()

    def release(self) -> None:
        self._pool.release()


class GpuMeshes:
    """Draws solids. Each mesh goes to the GPU when it is first drawn."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._meshes: dict[Mesh, GpuMesh] = {}

    def draw(self, solids: Iterable[Solid], shader: Shader) -> None:
        for solid in solids:
            if solid.mesh not in self._meshes:
                self._meshes[solid.mesh] = GpuMesh(self._gpu, solid.mesh)
            shader.set(model=solid.transform, sag=solid.sag, **solid.uniforms)
            self._meshes[solid.mesh].draw(shader)

    def keep_only(self, solids: Iterable[Solid]) -> None:
        for mesh in self._meshes.keys() - {solid.mesh for solid in solids}:
            self._meshes.pop(mesh).release()

    def release(self) -> None:
        self.keep_only([])
