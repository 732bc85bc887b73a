// A lit workload in three.js, for the entries that are built on it. advance moves it to a frame.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import * as S from '/scene.js';

export async function makeScene(workload, makeRenderer = (options) => new THREE.WebGLRenderer(options)) {
  const w = S.WORKLOADS[workload];
  const renderer = await makeRenderer({ canvas: S.makeCanvas(), antialias: w.msaa > 1, powerPreference: 'high-performance' });
  renderer.toneMapping = THREE.NeutralToneMapping;
  const [model, panorama] = await Promise.all([
    new GLTFLoader().loadAsync(S.modelUrl(workload)), new HDRLoader().loadAsync(S.ENVIRONMENT_URL)]);
  const scene = Object.assign(new THREE.Scene(), {
    environmentIntensity: w.environment,
    environment: Object.assign(panorama, { mapping: THREE.EquirectangularReflectionMapping }),
  }).add(model.scene);
  scene.environmentRotation.y = Math.PI / 2;
  const camera = new THREE.PerspectiveCamera(w.fov, S.WIDTH / S.HEIGHT, w.near, w.far);
  if (w.sun) {
    const sun = Object.assign(new THREE.DirectionalLight(0xffffff, w.sun.lux), { castShadow: true });
    sun.position.set(...w.sun.direction).multiplyScalar(-40);
    sun.shadow.mapSize.setScalar(w.sun.shadowSize);
    sun.shadow.normalBias = 0.03;
    Object.assign(sun.shadow.camera, { left: -22, right: 22, top: 22, bottom: -22, far: 80 });
    scene.add(sun).traverse((node) => node.isMesh && Object.assign(node, { castShadow: true, receiveShadow: true }));
    renderer.shadowMap.enabled = true;
  }
  const mixer = new THREE.AnimationMixer(model.scene);
  for (const clip of model.animations) mixer.clipAction(clip).play();
  const advance = (n) => {
    camera.position.set(...S.eyeAt(workload, n));
    camera.lookAt(...w.target);
    mixer.update(1 / 60);
  };
  return { renderer, scene, camera, advance };
}
