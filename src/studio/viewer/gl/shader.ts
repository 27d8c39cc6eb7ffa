// One shader draws everything as the game does: colours are multiplied as stored, with no gamma and no fog.
import { PlacedMode } from '../../../formats/viper/graphics.ts';
import { Light } from '../../../render/scene.ts';

/** A picking pass stores a distance of up to 2 to this power metres. */
export const PICKED_OCTAVES = 16;

export const vertexShader = /* glsl */ `
  attribute vec4 shade;
  attribute vec4 pivot;
  uniform vec3 eye;
  uniform mat3 facingEye;
  varying vec2 vUv;
  varying vec4 vShade;
  varying vec3 vNormal;
  varying vec3 vFromEye;

  vec3 placed() {
    if (pivot.w == ${PlacedMode.billboard}.0) return pivot.xyz + facingEye * position;
    if (pivot.w != ${PlacedMode.uprightBillboard}.0) return position;
    vec2 toEye = normalize(eye.xz - pivot.xz + 1e-5);
    return pivot.xyz + mat3(toEye.y, 0, -toEye.x, 0, 1, 0, toEye.x, 0, toEye.y) * position;
  }

  void main() {
    vec4 seen = modelViewMatrix * vec4(placed(), 1);
    vUv = uv;
    vShade = shade;
    vNormal = normalMatrix * normal;
    vFromEye = seen.xyz;
    gl_Position = projectionMatrix * seen;
  }
`;

export const fragmentShader = /* glsl */ `
  uniform sampler2D paint;
  uniform vec4 colour;
  uniform float gleam;
  uniform float highlight;
  uniform float batchNumber;
  uniform bool isPicking;
  varying vec2 vUv;
  varying vec4 vShade;
  varying vec3 vNormal;
  varying vec3 vFromEye;

  // The sun stands over the viewer's left shoulder, so that no view is of the dark side.
  float sunlight() {
    vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
    vec3 sun = normalize(viewMatrix[1].xyz + vec3(-0.45, 0, 0.6));
    float shine = smoothstep(0.92, 1.0, dot(normal, normalize(sun - normalize(vFromEye))));
    return ${Light.ambient} + ${Light.sun} * max(0.0, dot(normal, sun)) + gleam * ${Light.gleam} * shine;
  }

  vec2 twoBytes(float value) {
    return vec2(floor(value / 256.0), mod(floor(value), 256.0)) / 255.0;
  }

  void main() {
    vec4 texel = texture2D(paint, vUv);
    #ifdef LEAST_ALPHA
      if (texel.a < LEAST_ALPHA) discard;
    #endif
    if (isPicking) {
      float distance = log2(1.0 + length(vFromEye)) / ${PICKED_OCTAVES}.0;
      gl_FragColor = vec4(twoBytes(batchNumber), twoBytes(65535.0 * distance));
      return;
    }
    // A paint's colours are multiplied by its alpha.
    vec4 shown = vec4(texel.rgb / texel.a, texel.a) * vShade * colour;
    #ifdef LIT
      shown.rgb *= sunlight();
    #endif
    #ifndef BLENDED
      shown.a = 1.0;
    #endif
    gl_FragColor = vec4(mix(shown.rgb, vec3(0.25, 1.0, 0.7), highlight), shown.a);
  }
`;
