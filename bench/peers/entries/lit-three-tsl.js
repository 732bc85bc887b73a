// three.js's node renderer on its WebGL2 back end. Its TAA and ambient occlusion exist only there.
import * as THREE from 'three/webgpu';
import { mrt, normalView, output, pass, vec4, velocity } from 'three/tsl';
import { ssao } from 'three/addons/tsl/display/SSAONode.js';
import { traa } from 'three/addons/tsl/display/TRAANode.js';
import * as S from '/scene.js';
import { makeScene } from './lit-three-scene.js';

const EFFECTS = {
  taa(drawn, camera) {
    drawn.setMRT(mrt({ output, velocity }));
    return traa(drawn.getTextureNode(), drawn.getTextureNode('depth'), drawn.getTextureNode('velocity'), camera);
  },
  // Normals come from the scene's own pass, so that the model is drawn once, as ours is.
  occlusion(drawn, camera) {
    drawn.setMRT(mrt({ output, normal: normalView }));
    const occlusion = ssao(drawn.getTextureNode('depth'), drawn.getTextureNode('normal'), camera), color = drawn.getTextureNode();
    occlusion.radius.value = S.WORKLOADS.occlusion.radius;
    return vec4(color.rgb.mul(occlusion.getTextureNode().r), color.a);
  },
};

window.bench = {
  async setup(workload) {
    const { renderer, scene, camera, advance } = await makeScene(workload, (options) => new THREE.WebGPURenderer({ ...options, forceWebGL: true, alpha: false }).init());
    const pipeline = new THREE.RenderPipeline(renderer, EFFECTS[workload](pass(scene, camera), camera));
    // Passes run once per tick of the renderer's own animation loop, so the tick is driven from here.
    renderer._animation.stop();
    this.frame = (n) => {
      advance(n);
      renderer._nodes.nodeFrame.update();
      pipeline.render();
    };
  },
};
